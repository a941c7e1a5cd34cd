"""A turn as one HTML file, with its picture inside it."""

from base64 import b64encode
from html import escape

from toader_service.narration.formats.html import to_html
from toader_service.narration.post import Post

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 0; padding: 16px 0; background: #101826; font: 16px/1.5 system-ui, sans-serif }}
.post {{ max-width: 540px; margin: auto; background: #fff; color: #111; overflow-wrap: anywhere }}
.post > :not(img) {{ margin: 0; padding: 8px 16px }}
.post > ol, .post > ul {{ padding-left: 40px }}
.tags {{ color: #555 }}
img {{ display: block }}
</style>
{article}
</html>
"""


def to_page(post: Post, title: str) -> str:
    picture = post.picture
    source = f"data:{picture.mime};base64,{b64encode(picture.data).decode()}" if picture else None
    return _PAGE.format(title=escape(title), article=to_html(post, source))
