from rest_framework.test import APIClient


def call(client, method, path, status=200, **body):
    response = getattr(client, method)(f"/api/v1/{path}", body or None)
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def pad_of(api, table):
    return APIClient(
        headers={"Authorization": f"Bearer {call(api, 'get', f'tables/{table.pk}/link/')['key']}"}
    )
