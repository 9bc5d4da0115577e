from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("publishing", "0003_fill_troubles")]

    operations = [migrations.RemoveField(model_name="publication", name="trouble_in_english")]
