"""What a review's page says: the pattern of a bot's mistakes, one idea to try, and its costliest decisions."""

from typing import Any

from django.urls import reverse

from games.bots.house import HOUSE_BOTS
from games.bots.rule_cards import order_of
from games.review import words
from games.review.card_advice import card_move_for
from games.review.patterns import LESSONS, Pattern, mistakes_in, strengths_in
from games.review.reasons import reason_for
from games.review.reviewing import Decision
from league.arena import practices
from league.arena.models import Practice
from league.bots.models import Version
from league.competitions.models import Competition
from league.pages.bots.positions import picture_of


def review_context(practice: Practice) -> dict[str, Any]:
    review = practices.review_of(practice)
    if review.games == 0:
        return {}
    mistakes = mistakes_in(review)
    has_more_to_learn_here = bool(mistakes) or review.share + 2 * review.error < 0.5
    return {
        "review": review,
        "margin": 2 * review.error,
        "verdict": words.verdict(review, practice.rival_name),
        "mistakes": [(each, words.how_often(each.times_a_game)) for each in mistakes],
        "strengths": [(each, words.how_often(each.times_a_game)) for each in strengths_in(review)],
        "idea": _idea(practice.version, mistakes) if mistakes else None,
        "harder": None if has_more_to_learn_here or not practice.done else _harder_reference(practice),
        "same_contest": _contest_like(practice),
        "decisions": [_pictured(practice, decision) for decision in review.worst],
    }


def _idea(version: Version, mistakes: list[Pattern]) -> dict[str, Any]:
    """Return one thing to try, in the way that the bot was written: a card to move, or code."""
    order = order_of(version.source)
    if order:
        for mistake in mistakes:
            if move := card_move_for(mistake.kind, order):
                link = reverse(
                    "new_version", args=[version.bot_id], query={"from": version.pk, "idea": mistake.kind}
                )
                return {"lesson": LESSONS[move.kind], "card_move": move, "link": link}
    lesson = mistakes[0].lesson
    return {
        "lesson": lesson,
        "has_outgrown_cards": order is not None,
        "code": lesson.code_to_paste(version.language),
        "link": _editor_link(version, idea=mistakes[0].kind),
    }


def _editor_link(version: Version, **query: str) -> str:
    return reverse(
        "new_version",
        args=[version.bot_id],
        query={"from": version.pk, "way": version.language or "", **query},
    )


def _harder_reference(practice: Practice) -> Version | None:
    """Return the house bot to review against next, when this review has found nothing to mend."""
    strongest = list(HOUSE_BOTS)[-1]
    if practice.rival_name == strongest:
        return None
    return Version.objects.get(bot__owner=None, bot__name=strongest)


def _contest_like(practice: Practice) -> Competition | None:
    """Return one of the owner's contests that has the rules and the table under which this practice was played."""
    assert practice.version.bot.owner
    contests = practices.contests_of(practice.version.bot.owner).filter(table_size=practice.table_size)
    return next((contest for contest in contests if contest.options == practice.options), None)


def _pictured(practice: Practice, decision: Decision) -> dict[str, Any]:
    number = decision.game + 1
    view = practices.view_at(practice, number, decision.number)
    deal, move = practices.game_of(practice, number).decision_moments()[decision.number]
    reason = reason_for(view, decision.better, decision.chosen)
    return {
        "decision": decision,
        "points": round(100 * decision.cost),
        "chosen": words.chosen_in_words(decision.chosen),
        "better": words.better_in_words(decision.better),
        "reason": reason,
        "round": view.standing.round,
        "picture": picture_of(view, {decision.chosen: "chosen", decision.better: "better"}, reason),
        "replay": reverse("practice_game", args=[practice.pk, number], fragment=f"deal={deal}&move={move}"),
        "editor": _editor_link(practice.version, position=f"{practice.pk}-{number}-{decision.number}")
        + "#try",
    }
