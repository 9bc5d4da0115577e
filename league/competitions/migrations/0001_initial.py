import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.seeds
import league.competitions.models.competitions
import league.revisions


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bots", "0001_initial"),
        ("clubs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Competition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("season", "Season"),
                            ("knockout", "Knock-out"),
                            ("double_elimination", "Double elimination"),
                            ("round_robin", "Round robin"),
                            ("swiss", "Swiss"),
                        ],
                        max_length=20,
                    ),
                ),
                ("has_bots", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Taking entries"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                        ],
                        max_length=10,
                    ),
                ),
                ("preset", models.CharField(max_length=20)),
                (
                    "options",
                    models.JSONField(
                        help_text="Every option's value, so that a preset could never change under it."
                    ),
                ),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "ranking",
                    models.CharField(
                        choices=[
                            ("tournament_points", "Tournament points"),
                            ("league_points", "League points"),
                        ],
                        default="tournament_points",
                        max_length=20,
                    ),
                ),
                (
                    "best_nights",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Count only each player's best nights.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(400),
                        ],
                    ),
                ),
                (
                    "min_nights",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The attendance needed to rank with the rest.",
                        validators=[django.core.validators.MaxValueValidator(400)],
                    ),
                ),
                (
                    "tie_breaks",
                    models.JSONField(
                        blank=True, default=league.competitions.models.competitions.usual_tie_breaks
                    ),
                ),
                (
                    "max_tables",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="How many tables the room has.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2500),
                        ],
                    ),
                ),
                (
                    "advancing",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="From each table of a knock-out.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                    ),
                ),
                (
                    "planned_sittings",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="For a Swiss, or a round robin that stops before everyone has met.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                    ),
                ),
                (
                    "seeding",
                    models.CharField(
                        choices=[
                            ("by_hand", "By hand, starting from the order of entry"),
                            ("draw", "By a draw"),
                            ("standings", "From another competition's standings"),
                            ("ratings", "From the leaderboard's ratings"),
                        ],
                        default="by_hand",
                        max_length=10,
                    ),
                ),
                (
                    "qualifiers",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="For a final.",
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(256),
                        ],
                    ),
                ),
                (
                    "absent",
                    models.JSONField(
                        blank=True, default=list, help_text="Entries of the competition that it follows."
                    ),
                ),
                (
                    "reserves",
                    models.JSONField(
                        blank=True, default=list, help_text="The same, frozen in order at the start."
                    ),
                ),
                (
                    "series_games",
                    models.PositiveIntegerField(
                        default=4000,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(20000),
                        ],
                    ),
                ),
                ("early_stop", models.BooleanField(default=True)),
                ("join_code", models.CharField(blank=True, max_length=8)),
                (
                    "entries_per_owner",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                ("registration_closes", models.DateTimeField(blank=True, null=True)),
                (
                    "starts_at",
                    models.DateTimeField(blank=True, help_text="When it starts by itself.", null=True),
                ),
                (
                    "start_refusal",
                    models.CharField(blank=True, help_text="Why it could not.", max_length=300),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("seed", models.CharField(default=games.seeds.new_seed, max_length=64)),
                ("revision", models.BigIntegerField(default=league.revisions.new_revision)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="competitions",
                        to="clubs.club",
                    ),
                ),
                (
                    "follows",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="finals",
                        to="competitions.competition",
                    ),
                ),
                (
                    "seeded_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="competitions.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="competitions.competition",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("has_withdrawn", models.BooleanField(default=False)),
                (
                    "copy",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="Tells apart bots of the same name."
                    ),
                ),
                ("seeding", models.PositiveSmallIntegerField(help_text="1 for the top seed.", null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="competitions.competition",
                    ),
                ),
                (
                    "partner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="partner_entries",
                        to="clubs.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="clubs.player",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="bots.version",
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("seeding"), nulls_last=True), "pk"],
            },
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("time", models.TimeField()),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "last_round",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Where tonight's games are cut short.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                ("attendance", models.ManyToManyField(related_name="nights", to="clubs.player")),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="nights",
                        to="competitions.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["date", "time", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tables", models.JSONField(default=list)),
                ("sitting_out", models.JSONField(default=list)),
                ("revision", models.BigIntegerField(default=league.revisions.new_revision)),
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draft",
                        to="competitions.night",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatingPlan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sittings", models.JSONField()),
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seating_plan",
                        to="competitions.competition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(help_text="From 1, within its night or its bracket."),
                ),
                (
                    "revision",
                    models.BigIntegerField(
                        default=league.revisions.new_revision, help_text="Changes with any result in it."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="competitions.competition",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="competitions.night",
                    ),
                ),
                ("sitting_out", models.ManyToManyField(related_name="sit_outs", to="competitions.entry")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        db_index=True,
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("preset", models.CharField(max_length=20)),
                ("options", models.JSONField(help_text="The rules that it was seated under.")),
                ("rounds_played", models.PositiveSmallIntegerField(default=0)),
                ("stopped_early", models.BooleanField(default=False)),
                (
                    "last_round",
                    models.PositiveSmallIntegerField(
                        help_text="Where the organiser has cut the game short.", null=True
                    ),
                ),
                (
                    "advancing",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many go on from it, in a knock-out."
                    ),
                ),
                (
                    "order",
                    models.JSONField(
                        default=list, help_text="Entry ids, best first, once a bracket's table is decided."
                    ),
                ),
                (
                    "order_is_kept",
                    models.BooleanField(default=False, help_text="A correction did not change who went on."),
                ),
                ("play_off", models.JSONField(default=list, help_text="The seats that won it.")),
                (
                    "last_call",
                    models.BooleanField(default=False, help_text="The round being played is the last."),
                ),
                ("is_corrected", models.BooleanField(default=False)),
                (
                    "link_number",
                    models.PositiveIntegerField(default=1, help_text="Goes up to revoke the table's link."),
                ),
                ("seed", models.CharField(blank=True, max_length=64)),
                ("choices", models.BinaryField(blank=True, default=b"")),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "sitting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="competitions.sitting",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "first_round",
                    models.PositiveSmallIntegerField(default=1, help_text="Later for a latecomer."),
                ),
                (
                    "left_after",
                    models.PositiveSmallIntegerField(
                        help_text="A leaver's last round; 0 if they never came.", null=True
                    ),
                ),
                ("points", models.PositiveIntegerField(default=0)),
                (
                    "place",
                    models.PositiveSmallIntegerField(help_text="Once the table has finished.", null=True),
                ),
                (
                    "share",
                    models.PositiveSmallIntegerField(default=0, help_text="Of opponents beaten, in 120ths."),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="competitions.entry",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="competitions.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deal", models.PositiveSmallIntegerField(help_text="From 1, counting blocked deals too.")),
                ("cleared", models.JSONField(help_text="Seat numbers.")),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="competitions.table",
                    ),
                ),
            ],
            options={
                "ordering": ["deal"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="competitions.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Conflict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deal", models.PositiveSmallIntegerField()),
                ("cleared", models.JSONField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conflicts",
                        to="competitions.table",
                    ),
                ),
            ],
            options={
                "ordering": ["deal", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Wish",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("apart", "Keep apart"),
                            ("together", "Keep together"),
                            ("partners", "Partners in team games"),
                            ("table", "Always at one table"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "table",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2500),
                        ],
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wishes",
                        to="competitions.competition",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wishes_of_others",
                        to="clubs.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="wishes", to="clubs.player"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="competition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("join_code", ""), _negated=True), fields=("join_code",), name="join_codes"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("competition", "user"), name="an_entrant_joins_once"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("competition", "player"), name="a_player_enters_once"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("competition", "version", "copy"), name="copies_are_numbered"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("player__isnull", True), ("version__isnull", False)),
                    models.Q(("player__isnull", False), ("version__isnull", True)),
                    _connector="OR",
                ),
                name="a_player_or_a_bot",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(fields=("night", "number"), name="sittings_of_a_night"),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(
                condition=models.Q(("night__isnull", True)),
                fields=("competition", "number"),
                name="sittings_of_a_bracket",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("sitting", "number"), name="tables_of_a_sitting"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_entry_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "entry"), name="one_seat_an_entry"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 6))), name="six_seats_at_most"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "deal"), name="one_result_a_deal"),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("table", "key"), name="a_key_is_used_once"),
        ),
    ]
