from django.forms import BoundField
from django.forms.renderers import TemplatesSetting


class _Field(BoundField):
    @property
    def is_checkbox(self) -> bool:
        return self.widget_type == "checkbox"


class FormRenderer(TemplatesSetting):
    """Gives every form, the account pages' included, the site's own markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = _Field
