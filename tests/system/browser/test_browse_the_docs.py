import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_the_reference_is_browsable_and_runs_a_request_under_the_sites_policy(phone):
    """The phone fails the test on a breach of the policy, or on a request to another origin."""
    page = phone.page
    page.goto("/api/v1/docs/")
    expect(page.get_by_role("link", name="tournaments", exact=True)).to_be_visible()
    phone.screenshot("api-docs")

    page.get_by_role("link", name="tables", exact=True).tap()
    page.get_by_text("Public tables with a free seat").tap()
    phone.tap("Try it out")
    phone.tap("Execute")

    expect(page.locator(".live-responses-table")).to_contain_text('"results"')
    phone.screenshot("api-docs-request")
