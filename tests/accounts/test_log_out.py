def test_logging_out_ends_only_the_token_sent(api_client, log_in, member, token_works):
    phone, tablet = log_in().json()["token"], log_in().json()["token"]
    assert api_client().post("/api/v1/auth/logout/", HTTP_AUTHORIZATION=f"Bearer {phone}").status_code == 204
    assert (token_works(phone), token_works(tablet)) == (False, True)


def test_the_api_ends_a_session_too(client, member, user_in):
    client.force_login(member)
    assert client.post("/api/v1/auth/logout/").status_code == 204
    assert user_in(client) is None


def test_a_button_logs_out_and_a_link_does_not(client, member, user_in):
    client.force_login(member)
    client.get("/accounts/logout/")
    assert user_in(client) == member
    client.post("/accounts/logout/")
    assert user_in(client) is None
