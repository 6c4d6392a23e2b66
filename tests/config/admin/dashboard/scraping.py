from prometheus_client.parser import text_string_to_metric_families


def samples(response):
    """By name and label values: `["tables classic playing"]`."""
    assert response.status_code == 200
    return {
        " ".join([sample.name.removeprefix("dizhu_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def scrape(client):
    return samples(client.get("/metrics"))
