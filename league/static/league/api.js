// Starts Swagger UI on the page that documents the API.
const root = document.getElementById("api");
SwaggerUIBundle({ url: root.dataset.schema, domNode: root, deepLinking: true, validatorUrl: null });
