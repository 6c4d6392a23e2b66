import segno


def qr_image(text: str) -> str:
    """A `data:` address for an `<img>`. It is a PNG, because WeChat reads only those on a long press."""
    return str(segno.make_qr(text, error="m").png_data_uri(scale=8, border=2))
