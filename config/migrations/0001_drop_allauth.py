from django.db import migrations


class Migration(migrations.Migration):
    """Version 0.1.0 installed django-allauth. Its tables were never used, but they refer to the users' table."""

    operations = [
        migrations.RunSQL(
            ["DROP TABLE IF EXISTS account_emailconfirmation", "DROP TABLE IF EXISTS account_emailaddress"],
            reverse_sql=migrations.RunSQL.noop,
        ),
    ]
