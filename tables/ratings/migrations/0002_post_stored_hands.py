from django.db import migrations

# No table was rated before this. The worker counts these hands into profiles, in the background.
POST_STORED_HANDS = """
    INSERT INTO ratings_posting (hand_id, rated)
    SELECT DISTINCT hand_id, FALSE FROM tables_ledgerentry ORDER BY hand_id
"""


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [migrations.RunSQL(POST_STORED_HANDS, migrations.RunSQL.noop)]
