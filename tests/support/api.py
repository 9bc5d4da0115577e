"""Calling the API in process, as an organiser or as a table's pad."""

from rest_framework.test import APIClient


def call(client, method, path, status=200, **body):
    response = getattr(client, method)(f"/api/v1/{path}", body or None)
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def pad_of(api, table):
    return APIClient(
        headers={"Authorization": f"Bearer {call(api, 'get', f'tables/{table.pk}/link/')['key']}"}
    )


def start_and_list_seeds(api, bracket):
    call(api, "post", f"competitions/{bracket.pk}/start/")
    return [entry["name"] for entry in call(api, "get", f"entries/?competition={bracket.pk}")["results"]]
