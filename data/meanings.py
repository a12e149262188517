#!/usr/bin/python3
"""Writes meanings.txt, from the annotations of the Unicode CLDR (Debian: unicode-cldr-core).

A line has a built-in drawing or emoji, a tab, and all that a child might take it for, with | between: words in
each of our languages, and other emoji. A filler is passed over if one of the user's symbols mentions any of them.
"""
import collections
import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path

HERE = Path(__file__).resolve().parent
ANNOTATIONS = Path("/usr/share/unicode/cldr/common/annotations")
# A keyword that more emoji have, such as "animal" or "face", names a kind and no one thing.
MOST_WITH_A_KEYWORD = 6

DRAWINGS = """
apple 🍎🍏  ball ⚽🏐  balloon 🎈  banana 🍌  bee 🐝  bell 🔔🛎  boat ⛵🚤🚢  book 📕📖📗📘📙📚  butterfly 🦋  cake 🎂🍰
cat 🐱🐈😺😸😻  chair 🪑  cherries 🍒  crab 🦀  crown 👑  cup ☕🍵  drum 🥁  duck 🦆  elephant 🐘  fish 🐟🐠  flower 🌼🌸🌷🌻🌺
frog 🐸  giraffe 🦒  grapes 🍇  guitar 🎸  hat 🎩👒  heart ❤♥💙💚💛💜🧡💖  helicopter 🚁  house 🏠🏡  ice-cream 🍦🍨  kite 🪁
moon 🌙🌛🌜🌕  mushroom 🍄  octopus 🐙  owl 🦉  penguin 🐧  pig 🐷🐖  pizza 🍕  plane ✈🛩  present 🎁  rabbit 🐰🐇  rainbow 🌈
robot 🤖  rocket 🚀  snail 🐌  snake 🐍  sock 🧦  star ⭐🌟  sun ☀🌞  t-shirt 👕  teddy 🧸🐻  tractor 🚜  train 🚂🚆  tree 🌳🌲
umbrella ☂☔🌂  watermelon 🍉  whale 🐳🐋
"""
# Everyday words that neither the CLDR nor our own names have.
OTHER_NAMES = {"ball": "balle bal bola balón", "cup": "mug becher mok xícara", "t-shirt": "shirt tshirt kaus",
               "watermelon": "melon melone meloen", "rabbit": "bunny", "cherries": "ciliegia", "grapes": "traube druif"}


def annotations(language: str, kind: str | None) -> dict[str, list[str]]:
    """The name of each emoji if `kind` is "tts", and its keywords if it is None."""
    rows = ElementTree.parse(ANNOTATIONS / f"{language}.xml").iter("annotation")
    return {row.attrib["cp"]: (row.text or "").lower().split(" | ") for row in rows if row.get("type") == kind}


def words_for_emoji() -> dict[str, set[str]]:
    words: dict[str, set[str]] = collections.defaultdict(set)
    for file in (HERE / "languages").glob("*.txt"):
        keywords = annotations(file.stem, None)
        counts = collections.Counter(word for some in keywords.values() for word in some)
        for emoji, [name] in annotations(file.stem, "tts").items():
            # "Cat face" is a cat, however many emoji have that keyword.
            words[emoji] |= {name} | {word for word in keywords[emoji]
                                      if counts[word] <= MOST_WITH_A_KEYWORD or is_main_word(word, name)}
    return words


def is_main_word(word: str, name: str) -> bool:
    faces = {"face", "gesicht", "cara", "tête", "visage", "wajah", "muso", "faccina", "gezicht", "rosto"}
    return word not in faces and any(name.endswith(word + face) or name.endswith(f"{word} {face}")
                                     or name.startswith(face) and name.endswith(word) for face in faces)


def main() -> None:
    words = words_for_emoji()
    things = {emoji: name.removesuffix(" face") for emoji, [name] in annotations("en", "tts").items()}
    rows = {name: set(emoji).union(*(words[one] for one in emoji))
            for name, emoji in re.findall(r"(\S+) (\S+)", DRAWINGS)}
    for name, meanings in rows.items():
        meanings |= {name, *OTHER_NAMES.get(name, "").split()}
        for file in (HERE / "languages").glob("*.txt"):
            meanings.update(re.findall(f"^{name}: (.*)", file.read_text().lower(), re.MULTILINE))
    for emoji in (HERE / "emoji.txt").read_text().split():
        # The drawings' rows say which emoji show one thing; so do names that are equal but for "face".
        rows[emoji] = words[emoji].union(*(rows[name] for name, some in re.findall(r"(\S+) (\S+)", DRAWINGS)
                                           if emoji in some))
        rows[emoji] |= {other for other, thing in things.items() if thing == things[emoji]}
    lines = []
    for key, meanings in rows.items():
        # A phrase adds nothing if one of its words is there by itself.
        kept = [phrase for phrase in meanings if " " not in phrase or not meanings & set(phrase.split())]
        lines.append(f"{key}\t{'|'.join(sorted(kept))}\n")
    (HERE / "meanings.txt").write_text("".join(lines))


main()
