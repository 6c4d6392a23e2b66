"""Completes the admin's registry, after Django has imported each app's admin.py."""

from django.contrib import admin

import accounts.sanctions.admin  # noqa: F401  That package is not an app, so Django does not find this module.
from accounts.common.admin import ReadOnlyAdmin
from accounts.site.services import ACTION_LABELS
from config.admin.details import DETAILS
from config.admin.operations import OPERATIONS

for model, model_admin in list(admin.site._registry.items()):
    if isinstance(model_admin, ReadOnlyAdmin):
        model_admin.operations = (*model_admin.operations, *OPERATIONS.get(model, ()))
        model_admin.detail_fields = (*model_admin.detail_fields, *DETAILS.get(model, ()))
        ACTION_LABELS.update({each.action: each.label for each in model_admin.operations})
    elif not model.__module__.startswith(("accounts.", "tables.", "tournaments.")):
        # A library's pages would show tokens, and would edit rows without going through our services.
        admin.site.unregister(model)
