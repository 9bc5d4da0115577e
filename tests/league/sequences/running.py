"""Running a state machine. SEQUENCES=200 runs that many of each, in place of the usual few."""

import os

from django.core.exceptions import PermissionDenied
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from games.errors import GarbageError

REFUSALS = (GarbageError, PermissionDenied)


def run(new_machine, steps):
    run_state_machine_as_test(
        new_machine,
        settings=settings(
            max_examples=int(os.environ.get("SEQUENCES", 3)),
            stateful_step_count=steps,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
