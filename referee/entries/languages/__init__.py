"""The languages with a starter kit, and the suffixes of source in any language."""

from referee.entries.languages.c import C
from referee.entries.languages.java import JAVA
from referee.entries.languages.javascript import JAVASCRIPT
from referee.entries.languages.python import PYTHON

LANGUAGES = {"python": PYTHON, "java": JAVA, "c": C, "javascript": JAVASCRIPT}
TOOLS = [tool for language in LANGUAGES.values() for tool in language.tools]

# In a folder of bots, such a file is an entry. A shell script there is more likely a helper.
BOT_SUFFIXES = {language.suffix for language in LANGUAGES.values()} | {
    ".cc",
    ".cpp",
    ".cs",
    ".ts",
    ".go",
    ".rs",
    ".kt",
}
SOURCE_SUFFIXES = BOT_SUFFIXES | {".hs", ".ml", ".rb", ".scala", ".swift", ".lua", ".pl", ".sh"}
INCLUDED_SUFFIXES = {".h", ".hpp", ".mjs", ".cjs"}  # source, but never a whole bot
