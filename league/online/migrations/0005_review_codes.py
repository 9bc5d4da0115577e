"""The sentences of people's reviews were stored as English, and are now stored as codes and values."""

import re
from typing import Any

from django.db import migrations

NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
)  # fmt: skip
NAMED_RANKS = ("ace", "jack", "queen", "king", "joker")

CARD = r"(?P<card>\w+)"
CHANCES = r"your chance of clearing that round from about (?P<chance>\d+)% to (?P<other>\d+)%"
MADE = "would have made your chance of clearing that round a little"
PUTTING = r"Putting it on (?P<position>\d+)"
NONE_UNSEEN = r"No (?P<better>\w+) are left unseen, but (?P<count>\w+) (?P<worse>\w+) (?:is|are)"
FEWER_UNSEEN = (
    r"Only (?P<count>\w+) (?P<better>\w+) (?:is|are) left unseen, but (?P<more>\w+) (?P<worse>\w+) are"
)
DISCARDED = r"(?P<count>\w+) (?P<worse>\w+) (?:is|are) in the discard pile, but"
COME_BACK = "Discards come back if the stock runs out"
SURE_TO_FIT = rf"The {CARD} on the discard pile is sure to fit\. A new card"
# Each lacks its last full stop.
SENTENCES = {
    "point_took": f"You spotted the {CARD} on the discard pile, and took it",
    "point_left": f"You left the {CARD} on the discard pile",
    "point_left_fitting": f"The {CARD} on the discard pile fitted, but you left it",
    "point_put": r"You put your wild on (?P<position>\d+)",
    "point_leaving_cuts": f"Leaving it would have cut {CHANCES}",
    "point_taking_raises": f"Taking it would have raised {CHANCES}",
    "point_putting_cuts": f"{PUTTING} would have cut {CHANCES}",
    "point_putting_raises": f"{PUTTING} would have raised {CHANCES}",
    "point_leaving_is_worse": f"Leaving it {MADE} worse",
    "point_taking_is_better": f"Taking it {MADE} better",
    "point_putting_is_worse": f"{PUTTING} {MADE} worse",
    "point_putting_is_better": f"{PUTTING} {MADE} better",
    "reason_none": "No simple reason fits this position",
    "reason_discard_is_wild": f"The {CARD} on the discard pile is wild, so it can fill any open position",
    "reason_only_discard_fits": f"{SURE_TO_FIT} cannot fit",
    "reason_discard_fits": rf"{SURE_TO_FIT} would fit (?P<count>\w+)(?: times)? in (?P<total>\d+)",
    "reason_none_unseen": NONE_UNSEEN,
    "reason_only_a_wild": rf"{NONE_UNSEEN}, so only a wild can fill position \d+",
    "reason_must_wait": rf"{NONE_UNSEEN}, so position \d+ must wait for a wild, or for an? \w+ to come back",
    "reason_fewer_unseen": FEWER_UNSEEN,
    "reason_less_likely": rf"{FEWER_UNSEEN}, so an? \w+ is less likely to turn up",
    "reason_kept_by_the_player_before": (
        r"The player before you still needs an? (?P<better>\w+), and will keep one\. "
        r"They have no use for an? (?P<worse>\w+), so they would discard it to you"
    ),
    "reason_kept_by_more_players": (
        r"More of the other players still need an? (?P<better>\w+) than an? (?P<worse>\w+), "
        r"so an? \w+ is more likely to be kept from you"
    ),
    "reason_none_discarded": rf"{DISCARDED} no (?P<better>\w+) are\. {COME_BACK}",
    "reason_fewer_discarded": rf"{DISCARDED} only (?P<fewer>\w+) (?P<better>\w+) (?:is|are)\. {COME_BACK}",
}


def as_codes(text: str) -> list[dict[str, Any]]:
    """Return the sentences of a text. If any part is not recognised, the text is kept whole."""
    sentences = []
    rest = text
    try:
        while rest:
            sentence, rest = _first_sentence(rest)
            sentences.append(sentence)
    except ValueError:
        return [{"code": "point_text", "values": {"text": text}}]
    return sentences


def _first_sentence(text: str) -> tuple[dict[str, Any], str]:
    for code, pattern in SENTENCES.items():
        if found := re.match(rf"{pattern}\.(?: |$)", text):
            values = {name: _value(name, word.lower()) for name, word in found.groupdict().items()}
            return {"code": code, "values": values}, text[found.end() :]
    raise ValueError(text)


def _value(name: str, word: str) -> Any:
    if name == "card" and word in NAMED_RANKS:
        return {"code": f"rank_{word}", "values": {}}
    if word.isdigit():
        return int(word)
    singular = "six" if word == "sixes" else word.removesuffix("s")
    return 1 if singular in ("ace", "once") else NUMBERS.index(singular)


def forwards(apps: Any, schema_editor: Any) -> None:
    for review in apps.get_model("online", "GameReview").objects.exclude(points=[]):
        for point in review.points:
            point["words"] = as_codes(point["words"])
        review.save(update_fields=["points"])


def backwards(apps: Any, schema_editor: Any) -> None:
    """A review is made again when it is next asked for."""
    apps.get_model("online", "GameReview").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("online", "0004_count_missed_moves")]

    operations = [migrations.RunPython(forwards, backwards)]
