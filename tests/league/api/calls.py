def call(client, method, path, status=200, **body):
    response = getattr(client, method)(f"/api/v1/{path}", body or None)
    assert response.status_code == status, response.content
    return response.json() if response.content else None
