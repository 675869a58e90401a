"""MkDocs's hooks: they bring the pages at the top of the repository into the site."""

import re
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parent.parent
TOP_PAGES = [page.name for page in ROOT.glob("*.md")]
_LINK = re.compile(r"\[(?P<text>[^]]*)\]\((?!http)(?P<path>[^)#]+)[^)]*\)")


def on_files(files, config):
    for name in TOP_PAGES:
        files.append(File.generated(config, name, abs_src_path=str(ROOT / name)))
    return files


def on_page_markdown(markdown, page, **_):
    """All pages are side by side there. The source is not there, so a link to it becomes text."""
    folder = ROOT if page.file.src_uri in TOP_PAGES else ROOT / "docs" / page.file.src_uri / ".."

    def placed(link: re.Match[str]) -> str:
        target = (folder / link["path"]).resolve()
        if not target.exists() or (target.is_file() and target.is_relative_to(ROOT / "docs")):
            return link[0].replace("](docs/", "](")
        return link[0].replace("](../", "](") if target.name in TOP_PAGES else link["text"]

    return _LINK.sub(placed, markdown)
