from django import template

register = template.Library()


@register.filter
def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"
