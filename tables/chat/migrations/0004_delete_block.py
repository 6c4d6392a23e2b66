from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("chat", "0003_copy_blocks")]

    operations = [migrations.DeleteModel("Block")]
