import pytest


@pytest.fixture
def member(make_user):
    return make_user("张三", "bomb-and-rocket")


@pytest.fixture
def guest(make_user):
    return make_user("guest:1", display_name="游客1234", is_guest=True)


@pytest.fixture
def register(api_client):
    def send(username="李四", password="bomb-and-rocket", *, by=None, **more):
        return (by or api_client()).post("/api/v1/auth/register/", {"username": username, "password": password, **more})

    return send


@pytest.fixture
def log_in(api_client):
    def send(username="张三", password="bomb-and-rocket", *, by=None, **headers):
        body = {"username": username, "password": password}
        return (by or api_client()).post("/api/v1/auth/login/", body, **headers)

    return send


@pytest.fixture
def token_works(api_client):
    def check(token):
        return api_client().post("/api/v1/auth/ticket/", HTTP_AUTHORIZATION=f"Bearer {token}").status_code == 200

    return check


@pytest.fixture
def user_in():
    """Returns the user that a browser is logged in as, or None."""

    def ask(browser):
        response = browser.get("/accounts/profile/")
        return response.context["user"] if response.status_code == 200 else None

    return ask
