"""Only a function imports this."""

from .. import sibling

ANSWER = sibling.HALF * 2
