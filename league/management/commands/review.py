"""The `review` command, which judges a bot's choices against a house bot's."""

import sys
from argparse import ArgumentParser
from typing import Any

from games.advice import why_no_skill
from games.bots.house import HOUSE_BOTS
from games.bots.protocol import view_json
from games.cards import RANK_NAMES
from games.engine import resume
from games.errors import GarbageError
from games.narration import rules_in_brief
from games.review import words
from games.review.reviewing import REVIEWED, Decision, Review, review_chunk, review_plan
from games.series.chunks import Conduct, play_chunk, unpack
from games.series.plan import FAULT_LIMIT, Plan
from games.series.report import add_conduct, conduct_lines
from league.management import bot_arguments, computing


class Command(computing.Command):
    help = "Estimate a bot's share against a house bot with most of the luck removed, and list its costliest choices."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bot", metavar="BOT", help=bot_arguments.HELP)
        parser.add_argument(
            "--against",
            choices=HOUSE_BOTS,
            default="counter",
            help="fills the other seats (default: counter)",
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
                if len(conducts[REVIEWED].faults) >= FAULT_LIMIT:
                    print("\n".join(conduct_lines(bot, conduct)), file=sys.stderr)
                    raise GarbageError(f"{bot} cannot be reviewed until the faults above are fixed.")
                of_chunk = review_chunk(plan, number, chunk.packed, against)
                worst |= {each: _decision_json(plan, each, chunk.packed) for each in of_chunk.worst}
                review = review.plus(of_chunk)
                advance(of_chunk.games)
        listed = [worst[each] for each in review.worst]
        if options["json"]:
            figures = {"games": review.games, "share": review.share, "error": review.error, "seed": plan.seed}
            self.print_json(figures | {"worst": listed, "errors": bot_arguments.faults_json(conduct)})
        else:
            self.print_text(
                "\n".join([*_report(plan, review, against, listed), *conduct_lines(bot, conduct)])
            )


def _decision_json(plan: Plan, decision: Decision, packed: bytes) -> dict[str, Any]:
    choices = unpack(packed, plan.bots)[decision.game % plan.chunk_size].choices
    view = resume(plan.rules, plan.players, plan.game_seed(decision.game), choices[: decision.number]).view
    assert view
    return {
        "game": decision.game + 1,
        "chosen": decision.chosen,
        "better": decision.better,
        "cost": decision.cost,
        "view": view_json(view),
    }


def _report(plan: Plan, review: Review, against: str, worst: list[dict[str, Any]]) -> list[str]:
    lines = [
        f"{review.games:,} games of {rules_in_brief(plan.rules)}, at a table of {plan.players}. Seed: {plan.seed}",
        "",
        f"Share of opponents beaten: {review.share:.1%}, give or take {2 * review.error:.1%} (two standard errors).",
        words.verdict(review, against),
    ]
    for each in worst:
        view = each["view"]
        lines += [
            "",
            f"Game {each['game']:,}, round {view['round']}: it chose to {words.move_in_words(each['chosen'])}. "
            f"Better: {words.move_in_words(each['better'])}, by {100 * each['cost']:.1f} points.",
            f"  {'Its layout':12}{_in_a_row(view['you']['layout'])}",
            *(f"  Seat {rival['seat']:<7}{_in_a_row(rival['layout'])}" for rival in view["rivals"]),
            f"  {'Discards':12}{_in_a_row(view['discards'])}",
        ]
    return lines


def _in_a_row(ranks: list[int]) -> str:
    return " ".join(f"{RANK_NAMES[rank] or '-':>2}" for rank in ranks)
