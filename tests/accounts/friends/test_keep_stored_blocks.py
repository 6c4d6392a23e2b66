from datetime import UTC, datetime

from django.core.management import call_command
from django.db import connection

from accounts.friends.models import Block


def test_the_blocks_that_chat_stored_are_kept_with_their_order_and_times(transactional_db, make_user, api_client):
    ann, bob, eve, newcomer = (make_user() for _ in range(4))
    pairs = [(ann.pk, eve.pk), (bob.pk, ann.pk), (ann.pk, bob.pk)]
    rows = [(*pair, datetime(2026, 5, day, 8, 30, 1, 42, UTC)) for day, pair in enumerate(pairs, 1)]
    call_command("migrate", "chat", "0002", verbosity=0)
    try:
        with connection.cursor() as cursor:
            cursor.executemany(
                "INSERT INTO chat_block (user_id, blocked_id, created_at) VALUES (%s, %s, %s)",
                [(*pair, connection.ops.adapt_datetimefield_value(at)) for *pair, at in rows],
            )
    finally:
        call_command("migrate", "chat", verbosity=0)

    assert list(Block.objects.order_by("pk").values_list("user", "blocked", "created_at")) == rows
    api_client(ann).post("/api/v1/chat/blocks/", {"user": str(newcomer.pk)})
    listed = api_client(ann).get("/api/v1/chat/blocks/").json()["results"]
    assert [int(block["user"]) for block in listed] == [eve.pk, bob.pk, newcomer.pk]
