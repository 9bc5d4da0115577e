from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_fill_code_keys")]

    operations = [
        migrations.RenameModel("HostLink", "OneTimeLink"),
        migrations.AlterModelTable("MergedName", "clubs_mergedname"),
        migrations.RenameModel("MergedName", "FormerName"),
    ]
