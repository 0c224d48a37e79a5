"""Menus and HUDs. A widget is an entity: build it here, and change it through its components.

    ui.panel(ui.title("Paused"), ui.button("Resume"), ui.button("Quit"), modal=True).spawn()

A system that takes `clicks: Events[OnClick]` then asks `clicks.on("Quit")`.
"""

from ._changes import clear_focus as clear_focus
from ._changes import focus as focus
from ._changes import focused as focused
from ._changes import hovered as hovered
from ._changes import rect as rect
from ._changes import reveal as reveal
from ._changes import set_checked as set_checked
from ._changes import set_interactable as set_interactable
from ._changes import set_text as set_text
from ._changes import set_value as set_value
from ._changes import set_visible as set_visible
from ._kinds import button as button
from ._kinds import canvas as canvas
from ._kinds import caption as caption
from ._kinds import checkbox as checkbox
from ._kinds import column as column
from ._kinds import heading as heading
from ._kinds import image as image
from ._kinds import label as label
from ._kinds import list as list
from ._kinds import panel as panel
from ._kinds import progress_bar as progress_bar
from ._kinds import row as row
from ._kinds import slider as slider
from ._kinds import spacer as spacer
from ._kinds import text_field as text_field
from ._kinds import title as title
from ._widget import THEMED as THEMED
from ._widget import Options as Options
from ._widget import Widget as Widget
from ._widget import binding as binding
