"""The `review` command, which judges a bot's choices against another's."""

import sys
from argparse import ArgumentParser
from typing import Any

from games.advice import why_no_skill
from games.bots.languages import Language, language_of_file
from games.bots.protocol import view_json
from games.cards import RANK_NAMES
from games.engine import resume
from games.errors import GarbageError
from games.messages import Message
from games.narration import rules_in_brief
from games.review import words
from games.review.patterns import Pattern, mistakes_in, strengths_in
from games.review.reasons import reason_for
from games.review.reviewing import REVIEWED, Decision, Review, review_chunk, review_plan
from games.series.chunks import Conduct, play_chunk, unpack
from games.series.plan import FAULT_LIMIT, Plan
from games.series.report import add_conduct, conduct_lines
from games.view import Move
from league.management import bot_arguments, computing


class Command(computing.Command):
    help = (
        "Estimate a bot's share against another with most of the luck removed, and say what its mistakes are."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bot", metavar="BOT", help=bot_arguments.HELP)
        parser.add_argument(
            "--against",
            metavar="OTHER",
            default="counter",
            help="a house bot, or a file such as an earlier version. It fills the other seats (default: counter)",
        )
        parser.add_argument("--players", type=int, default=4, help="default: 4")
        parser.add_argument("--games", type=int, default=1000, help="default: 1000")
        computing.add_rules(parser)
        parser.add_argument("--secret", default="", help="signs the calls to a remote bot")
        computing.add_seed(parser)
        super().add_arguments(parser)

    def handle(self, *args: Any, bot: str, against: str, **options: Any) -> None:
        plan = review_plan(
            computing.rules_from(options), options["players"], options["games"], options["seed"]
        )
        if bot_arguments.is_url(against):
            raise GarbageError("--against takes a house bot or a file, not a URL. Play a series instead.")
        bots = bot_arguments.load_bots([bot] + [against] * (plan.bots - 1), options["secret"])
        if reason := why_no_skill(plan.rules):
            print(f"Warning: these rules leave no room for skill: {reason}.", file=sys.stderr)
        review = Review()
        conduct = Conduct()
        worst: dict[Decision, dict[str, Any]] = {}
        with computing.progress("Games", plan.games) as advance:
            for number in range(plan.chunks):
                chunk, conducts = play_chunk(plan, number, bots)
                conduct = add_conduct(conduct, conducts[REVIEWED])
                _refuse_if_faulty(bot, conducts[REVIEWED])
                _refuse_if_faulty(against, conducts[-1])
                of_chunk = review_chunk(plan, number, chunk.packed, bots[-1])
                worst |= {each: _decision_json(plan, each, chunk.packed) for each in of_chunk.worst}
                review = review.plus(of_chunk)
                advance(of_chunk.games)
        listed = [worst[each] for each in review.worst]
        if options["json"]:
            figures = {"games": review.games, "share": review.share, "error": review.error, "seed": plan.seed}
            patterns = {
                "mistakes": [_pattern_json(pattern) for pattern in mistakes_in(review)],
                "strengths": [_pattern_json(pattern) for pattern in strengths_in(review)],
            }
            self.print_json(
                figures | patterns | {"worst": listed, "errors": bot_arguments.faults_json(conduct)}
            )
        else:
            lines = (
                _heading(plan, review, against)
                + _patterns(review, language_of_file(bot))
                + _decisions(listed)
            )
            self.print_text("\n".join(lines + conduct_lines(bot, conduct)))


def _refuse_if_faulty(name: str, conduct: Conduct) -> None:
    if len(conduct.faults) >= FAULT_LIMIT:
        print("\n".join(conduct_lines(name, add_conduct(Conduct(), conduct))), file=sys.stderr)
        raise GarbageError(f"{name} cannot be reviewed until the faults above are fixed.")


def _pattern_json(pattern: Pattern) -> dict[str, Any]:
    return {"kind": pattern.kind, "times_a_game": pattern.times_a_game, "share": pattern.size}


def _decision_json(plan: Plan, decision: Decision, packed: bytes) -> dict[str, Any]:
    choices = unpack(packed, plan.bots)[decision.game % plan.chunk_size].choices
    view = resume(plan.rules, plan.players, plan.game_seed(decision.game), choices[: decision.number]).view
    assert view
    return {
        "game": decision.game + 1,
        "chosen": decision.chosen,
        "better": decision.better,
        "cost": decision.cost,
        "reason": str(reason_for(view, decision.better, decision.chosen).words),
        "view": view_json(view),
    }


def _heading(plan: Plan, review: Review, against: str) -> list[str]:
    return [
        f"{review.games:,} games of {rules_in_brief(plan.rules)}, at a table of {plan.players}. Seed: {plan.seed}",
        "",
        f"Share of opponents beaten: {review.share:.1%}, give or take {2 * review.error:.1%} (two standard errors).",
        str(words.verdict(review, against)),
    ]


def _patterns(review: Review, language: Language | None) -> list[str]:
    lines = []
    if mistakes := mistakes_in(review):
        lines += ["", "What it does worse:"]
        lines += [_pattern_line(each.lesson.mistake, "costs", each) for each in mistakes]
        lesson = mistakes[0].lesson
        lines += ["", f"One idea to try: {lesson.idea}"]
        if code := lesson.code_to_paste(language):
            lines += [str(lesson.where), "", code]
    if strengths := strengths_in(review):
        lines += ["", "What it does better:"]
        lines += [_pattern_line(each.lesson.strength, "gains", each) for each in strengths]
    return lines


def _pattern_line(what: Message, verb: str, pattern: Pattern) -> str:
    how_often = str(words.how_often(pattern.times_a_game)).lower()
    return f"  {what}, {how_often}. That {verb} {pattern.points:.1f} points."


def _decisions(worst: list[dict[str, Any]]) -> list[str]:
    lines = []
    for each in worst:
        view = each["view"]
        lines += [
            "",
            f"Game {each['game']:,}, round {view['round']}: it chose to {_move_in_words(each['chosen'])}. "
            f"Better: {_move_in_words(each['better'])}, by {100 * each['cost']:.1f} points.",
            each["reason"],
            f"  {'Its layout':12}{_in_a_row(view['you']['layout'])}",
            *(f"  Seat {rival['seat']:<7}{_in_a_row(rival['layout'])}" for rival in view["rivals"]),
            f"  {'Discards':12}{_in_a_row(view['discards'])}",
        ]
    return lines


def _move_in_words(move: Move) -> str:
    if move == "stock":
        return "draw from the stock"
    return "take the discard" if move == "discard" else f"put the wild in position {move}"


def _in_a_row(ranks: list[int]) -> str:
    return " ".join(f"{RANK_NAMES[rank] or '-':>2}" for rank in ranks)
