const node = document.getElementById("swagger");
SwaggerUIBundle({ url: node.dataset.url, domNode: node, validatorUrl: null });
