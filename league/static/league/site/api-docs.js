// This script starts Swagger UI on the page that documents the API.
const root = document.getElementById("api");
// Deep linking is left off, because it puts a link inside each button, which a screen reader cannot reach.
SwaggerUIBundle({ url: root.dataset.schema, domNode: root, validatorUrl: null });
