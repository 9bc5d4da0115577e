import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0007_rename_models"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PasswordTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        db_index=True, help_text="The account that it counts against.", max_length=80
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="club",
            name="former_address",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="What the site's address was, from when it changes until an organiser has printed the codes again.",
                max_length=300,
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="has_erased_since_import",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="The club's own list may still have someone who was erased.",
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="name_order",
            field=models.CharField(
                blank=True,
                choices=[
                    ("first_name_first", "First name first, as in Ada Okafor"),
                    ("family_name_first", "Family name first, as in Okafor Ada"),
                ],
                help_text="How the club writes whole names. Until it has said, the public sees their initials.",
                max_length=20,
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="two_family_names",
            field=models.BooleanField(
                default=False, help_text="Then Sofía García López is shown as Sofía G., and not as Sofía L."
            ),
        ),
        migrations.AddField(
            model_name="onetimelink",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="onetimelink",
            name="purpose",
            field=models.CharField(
                choices=[("host", "Host"), ("organiser", "Organiser"), ("sign_in", "Sign In")],
                default="host",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="onetimelink",
            name="user",
            field=models.ForeignKey(
                help_text="Whom it signs in.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="one_time_links",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="can_make_clubs",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="user",
            name="has_made_password",
            field=models.BooleanField(
                default=False,
                help_text="The site made the password, so it guards nothing else and may cross the wifi.",
            ),
        ),
        migrations.AlterField(
            model_name="formername",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="former_names", to="clubs.player"
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="kept_short_name",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="What earlier rules made of the name. It stands until the name, or how it is read, is changed.",
                max_length=90,
            ),
        ),
        migrations.CreateModel(
            name="WifiSignIn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=64)),
                ("began_at", models.DateTimeField(auto_now_add=True)),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wifi_sign_in",
                        to="sessions.session",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
