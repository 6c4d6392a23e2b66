from django.db import migrations


class Migration(migrations.Migration):
    """Marks who has already come, so that their next visit is not taken for their first.

    Somebody on a club's roster who has never used their slip has not come yet.
    """

    dependencies = [("usage", "0001_initial"), ("accounts", "0009_avatars"), ("clubs", "0004_teams")]

    operations = [
        migrations.RunSQL(
            """
            INSERT INTO usage_firstweek (user_id, days)
            SELECT id, 0 FROM accounts_user
            WHERE NOT is_bot AND erased_at IS NULL AND merged_into_id IS NULL
            AND NOT (is_guest AND id IN (SELECT user_id FROM clubs_rosterentry WHERE claimed_at IS NULL))
            """,
            reverse_sql="DELETE FROM usage_firstweek",
        ),
    ]
