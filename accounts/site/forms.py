from django.forms.renderers import TemplatesSetting


class SiteRenderer(TemplatesSetting):
    """Every form and field looks the same without a template having to say how."""

    form_template_name = "site/form.html"
    field_template_name = "site/field.html"
