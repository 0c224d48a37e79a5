"""Writes THIRD-PARTY-NOTICES.txt: the licences of all that goes into the `caffeine` binary.

It reads the sources that Cargo.lock names, so the same lock gives the same file on any machine.
"""

import argparse
import html
import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "THIRD-PARTY-NOTICES.txt"
SYSTEMS = ["unknown-linux-gnu", "apple-darwin", "pc-windows-msvc"]
WIDTH = 100

# The licences that we accept, by words that only their text has. Of a choice, the earliest is taken.
LICENCES = {
    "MIT": "Permission is hereby granted, free of charge, to any person obtaining a copy of this software",
    "Apache-2.0": "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
    "Apache-2.0 WITH LLVM-exception": "LLVM Exceptions to the Apache 2.0 License",
    "BSD-3-Clause": "Redistribution and use in source and binary forms",
    "BSL-1.0": "Boost Software License",
    "CC0-1.0": "CC0 1.0 Universal",
    "ISC": "Permission to use, copy, modify, and/or distribute this software",
    "MPL-2.0": "Mozilla Public License Version 2.0",
    "Unicode-3.0": "UNICODE LICENSE V3",
    "Zlib": "This software is provided",
}

# A crate that has the plain text of a licence, for those that are published without a copy.
PLAIN_TEXTS = {"MIT": "anyhow", "Apache-2.0": "anyhow", "Apache-2.0 WITH LLVM-exception": "wasmtime"}

# The copyright lines of such a crate, where its licence asks for them. Its repository has them.
COPYRIGHTS = {"harfrust": ["Copyright (c) HarfBuzz developers", "Copyright (c) 2020 Yevhenii Reizner"]}

# What SDL took from others under terms that are not its own, and that ask for a notice.
SDL_PARTS = [
    "src/events/imKStoUCS.c",
    "src/filesystem/unix/SDL_sysfilesystem.c",
    "src/libm/k_rem_pio2.c",
    "src/video/x11/edid-parse.c",
    "src/video/x11/xsettings-client.c",
]

PREFACE = """\
Third-party notices

The Caffeine engine holds the work of others, listed here with its licences. Where a work offers a
choice of licences, the one that is shown is taken. Not every work is in the build for every system.

The crates under the Mozilla Public License 2.0 are used unchanged. Their source code is at:

"""


@dataclass(frozen=True)
class Crate:
    name: str
    version: str
    licence: str
    folder: Path
    authors: list[str]


@dataclass(frozen=True)
class Notice:
    work: str
    copyrights: list[str]
    text: str


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--quiet", "--color=never"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def locked_crates() -> list[Crate]:
    return [
        Crate(each["name"], each["version"], each["license"] or "", Path(each["manifest_path"]).parent, each["authors"])
        for each in json.loads(cargo("metadata", "--format-version=1"))["packages"]
        if each["source"]
    ]


def linked(crates: list[Crate]) -> list[Crate]:
    """Leaves out what serves only tests, build scripts and macros."""
    targets = [f"--target={processor}-{system}" for processor in ("x86_64", "aarch64") for system in SYSTEMS]
    tree = cargo("tree", "--package=caffeine-cli", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    found = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    return [crate for crate in crates if (crate.name, crate.version) in found]


def chosen_licences(crate: Crate) -> Iterator[str]:
    for part in crate.licence.split(" AND "):
        choice = re.split(r" OR | ?/ ?", part.strip("()"))
        accepted = [licence for licence in LICENCES if licence in choice]
        if not accepted:
            sys.exit(f"{crate.name} is under `{crate.licence}`. Read that, and add it to tools/notices.py.")
        yield accepted[0]


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig")


def licence_text(crate: Crate, licence: str) -> str | None:
    for name in sorted(file.name for file in crate.folder.iterdir() if file.is_file()):
        if name.upper().startswith(("LICENSE", "LICENCE", "COPYING")):
            text = read(crate.folder / name)
            if LICENCES[licence] in " ".join(text.split()):
                return text
    return None


def notice(work: str, text: str) -> Notice:
    """Takes the copyright lines off the top, so that texts which differ only in them are printed once."""
    start = re.search(r"Permission (is hereby|to use)|Redistribution and use|This software is provided", text)
    if not start or start.start() > 600 or re.search("UNICODE LICENSE|Boost Software|Open Font", text[:200]):
        # Apache's appendix is advice to authors, in which some have put their own line.
        terms, end, rest = text.partition("END OF TERMS AND CONDITIONS")
        if end and "LLVM" not in rest:
            return Notice(work, re.findall(r"Copyright (?:\(c\) )?\d.*", rest), terms + end)
        return Notice(work, [], text)
    lines = (line.strip(" \t#=") for line in text[: start.start()].splitlines())
    title = re.compile(r"(the )?(mit|isc|zlib) licen[cs]e( \(mit\))?", re.IGNORECASE)
    return Notice(work, [line for line in lines if line and not title.fullmatch(line)], text[start.start() :])


def crate_notices(crate: Crate, named: dict[str, Crate]) -> Iterator[Notice]:
    work = f"{crate.name} {crate.version}"
    for licence in chosen_licences(crate):
        if text := licence_text(crate, licence):
            yield notice(work, text)
        elif licence in PLAIN_TEXTS and (text := licence_text(named[PLAIN_TEXTS[licence]], licence)):
            authors = ", ".join(author.partition(" <")[0] for author in crate.authors) or "its contributors"
            yield Notice(work, COPYRIGHTS.get(crate.name, [f"By {authors}"]), notice(work, text).text)
        else:
            sys.exit(f"{work} has no text of {licence}. Name a crate that has in tools/notices.py.")
    for file in sorted(crate.folder.glob("NOTICE*")):
        yield Notice(work, [], read(file))


def sdl_notices(crate: Crate) -> Iterator[Notice]:
    sdl = crate.folder / "SDL"
    yield notice(f"SDL {crate.version}", read(sdl / "LICENSE.txt"))
    yield notice("HIDAPI, in SDL", read(sdl / "src/hidapi/LICENSE-bsd.txt"))
    yield notice("yuv2rgb, in SDL", read(sdl / "src/video/yuv2rgb/LICENSE"))
    for part in SDL_PARTS:
        comments = re.findall(r"/\*(.*?)\*/", read(sdl / part), re.DOTALL)
        comment = next(comment for comment in comments if "Copyright" in comment and "Lantinga" not in comment)
        text = re.sub(r"^ *\*? *=*", "", comment, flags=re.MULTILINE)
        yield notice(f"{Path(part).name}, in SDL", text[text.index("Copyright") :])
    for name in sorted(file.name for file in (sdl / "wayland-protocols").glob("*.xml")):
        for text in re.findall("<copyright>(.*?)</copyright>", read(sdl / "wayland-protocols" / name), re.DOTALL):
            yield notice(f"Wayland's {name}, in SDL", textwrap.dedent(html.unescape(text)))


def other_notices(named: dict[str, Crate]) -> Iterator[Notice]:
    """What is in the binary and is no crate of the lock's."""
    yield from sdl_notices(named["sdl3-src"])
    # The files name Apache-2.0, and the crate that carries them the Open Font License.
    google = ["Copyright 2012 Google Inc. All Rights Reserved."]
    yield Notice("The font Noto Sans", google, read(named["notosans"].folder / "fonts/LICENSE_OFL.txt"))
    apache = notice("", read(named["anyhow"].folder / "LICENSE-APACHE")).text
    yield Notice("The font Noto Sans", google, apache)
    yield Notice("Rust's standard library, with the crates in it", ["Copyright The Rust Project Developers"], apache)
    yield notice(
        "The Unicode tables of Rust's standard library", read(named["unicode-ident"].folder / "LICENSE-UNICODE")
    )


def render(crates: list[Crate]) -> str:
    named = {crate.name: crate for crate in crates}
    used = sorted(linked(crates), key=lambda crate: (crate.name, crate.version))
    groups: dict[str, list[Notice]] = {}
    for each in [*(each for crate in used for each in crate_notices(crate, named)), *other_notices(named)]:
        groups.setdefault(re.sub(r"https?|[\W_]", "", each.text.lower()), []).append(each)

    lines = PREFACE.splitlines()
    lines += [f"    https://crates.io/crates/{c.name}/{c.version}" for c in used if "MPL-2.0" in chosen_licences(c)]
    for group in groups.values():
        lines += ["", "=" * WIDTH]
        works: dict[tuple[str, ...], list[str]] = {}
        for each in group:
            works.setdefault(tuple(each.copyrights), []).append(each.work)
        for copyrights, names in works.items():
            lines += textwrap.wrap("; ".join(names), WIDTH, break_on_hyphens=False)
            lines += [f"    {line}" for line in copyrights]
        lines += ["-" * WIDTH, *group[0].text.strip("\n").rstrip().splitlines()]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is out of date")
    checking = parser.parse_args().check
    text = render(locked_crates()).encode()
    if not checking:
        OUTPUT.write_bytes(text)
    elif not OUTPUT.exists() or OUTPUT.read_bytes() != text:
        sys.exit(f"{OUTPUT.name} is out of date. Run: python3 tools/notices.py")


if __name__ == "__main__":
    main()
