from django.db import migrations

_COPY = "INSERT INTO {} (user_id, blocked_id, created_at) SELECT user_id, blocked_id, created_at FROM {} ORDER BY id"


class Migration(migrations.Migration):
    dependencies = [("chat", "0002_keep_speakers"), ("friends", "0001_initial")]

    operations = [
        migrations.RunSQL(
            _COPY.format("friends_block", "chat_block"),
            [_COPY.format("chat_block", "friends_block"), "DELETE FROM friends_block"],
        )
    ]
