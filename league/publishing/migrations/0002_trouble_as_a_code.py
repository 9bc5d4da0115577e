from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("publishing", "0001_initial")]

    operations = [
        migrations.RenameField(model_name="publication", old_name="trouble", new_name="trouble_in_english"),
        migrations.AddField(
            model_name="publication",
            name="trouble",
            field=models.JSONField(
                blank=True, default=dict, help_text="Why the last try failed, as a message's code and values."
            ),
        ),
    ]
