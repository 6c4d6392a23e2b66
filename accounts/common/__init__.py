"""What every app needs and no app owns: errors, limits, paging, forms. It has no models."""
