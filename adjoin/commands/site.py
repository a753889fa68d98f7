"""Build the course as a static web site, on which students need install nothing.

The lessons run in the browser, with JupyterLite. Copy the folder to any web host.
"""

from argparse import ArgumentParser, Namespace

from adjoin.commands.folders import full_path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", help="a new or empty folder, or a site to bring up to date"
    )


def run(arguments: Namespace) -> int:
    from adjoin.classroom.site import build_site

    folder = full_path(arguments.folder)
    print("Building the site. This takes up to a minute.", flush=True)
    build_site(folder)
    print(f"The site is in {folder}. Copy it to a web host, or try it here with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    return 0
