// Swagger UI's own page starts it from an inline script, which the site's policy forbids.

const main = /** @type {HTMLElement} */ (document.getElementById("reference"));
const { SwaggerUIBundle } = /** @type {any} */ (window);

SwaggerUIBundle({
  url: main.dataset.schema,
  domNode: main,
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  tagsSorter: "alpha",
  validatorUrl: null, // it would send the schema's address to another site
});
