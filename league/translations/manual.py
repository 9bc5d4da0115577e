"""The pages of the manual that are translated. Each paragraph, heading, item and cell of theirs is one message."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

#: These are the pages for players and organisers.
PAGES = (
    "index", "players", "online", "rules", "organising", "laptop", "rosters", "absences", "seating", "brackets",
    "finals", "tiers", "links", "past-results", "publishing", "moving", "privacy",
)  # fmt: skip

markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


def context_of(page: str) -> str:
    """Each page has a context of its own, since a heading such as "Place" can mean another thing on another page."""
    return f"manual: {page}"


def message_in(token: Token) -> str | None:
    """Return the Markdown of a token on one line, unless it has no words outside its code."""
    words = (child.content for child in token.children or () if child.type == "text")
    has_words = any(letter.isalpha() for text in words for letter in text)
    return " ".join(token.content.split()) if has_words else None
