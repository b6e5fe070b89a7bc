"""Turn Debian documentation packages into labelled web sites.

    uv run benchmarks/sites.py DATA [NAME ...] [--whole]

Each becomes DATA/NAME/site and DATA/NAME/labels.csv, under https://NAME.example/. A page's label is the section that
the site's authors filed it in. Needs `apt-get` with current lists, and `dpkg-deb`.
"""

import argparse
import csv
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple


class Site(NamedTuple):
    package: str
    root: str  # under /usr/share
    before: str  # patterns for what stands in a page's path before and after its section
    sections: str
    after: str


TOP_FOLDER = re.compile(r"(?:lib/)?([^/]*/|)")
SITES = {
    "linux": Site(
        "linux-doc-6.1",
        "doc/linux-doc-6.1/html",
        "",
        "bpf fb filesystems gpu hwmon i2c input mm networking process scsi sound trace userspace-api/media virt",
        "/",
    ),
    "cpp": Site(
        "cppreference-doc-en-html",
        "cppreference/doc/html/en",
        "cpp/",
        "algorithm atomic chrono container error filesystem io iterator language locale memory numeric regex string "
        "thread types",
        "/",
    ),
    "qt": Site("qtbase5-doc-html", "qt5/doc", "qt", "core dbus gui network opengl sql testlib widgets xml", "/"),
    "sklearn": Site(
        "python-sklearn-doc",
        "doc/python-sklearn-doc/html",
        "modules/generated/sklearn[.]",
        "cluster covariance datasets decomposition ensemble feature_selection gaussian_process linear_model metrics "
        "model_selection neighbors preprocessing utils",
        "[.]",
    ),
    "gimp": Site(
        "gimp-help-en", "gimp/2.0/help/en", "gimp-", "edit file filter image layer selection stuck tool using view", "-"
    ),
    "erlang": Site(
        "erlang-doc",
        "doc/erlang-doc",
        "lib/",
        "common_test diameter inets jinterface kernel megaco mnesia snmp ssh stdlib tools wx xmerl",
        "-",
    ),
    "scipy": Site(
        "python-scipy-doc",
        "doc/python-scipy-doc/html",
        "reference/generated/scipy[.]",
        "cluster fft integrate interpolate io linalg ndimage optimize signal spatial special",
        "[.]",
    ),
    "office": Site(
        "libreoffice-help-en-us",
        "libreoffice/help/en-US/text",
        "",
        "sbasic scalc schart sdatabase simpress smath swriter",
        "/",
    ),
    "postgres": Site(
        "postgresql-doc-15",
        "doc/postgresql-doc-15/html",
        "",
        "app catalog datatype ecpg functions infoschema libpq plpgsql runtime spi sql view",
        "-",
    ),
    "jdk": Site(
        "openjdk-17-doc",
        "doc/openjdk-17-jre-headless/api",
        "java[.]",
        "compiler logging management naming net.http rmi sql xml xml.crypto",
        "/(?!.*class-use)",
    ),
    "cmake": Site(
        "cmake-doc", "doc/cmake-data/html", "", "command envvar generator module policy prop_tgt variable", "/"
    ),
    "astropy": Site(
        "python-astropy-doc",
        "doc/python-astropy-doc/html",
        "api/astropy[.]",
        "convolution coordinates cosmology io modeling nddata samp stats table time units utils visualization wcs",
        "[.]",
    ),
    "ghc": Site(
        "ghc-doc",
        "doc/ghc-doc/html/libraries",
        "",
        "Cabal base bytestring containers haskeline mtl parsec text time transformers unix",
        "-[0-9.]+/(?!src/)",
    ),
    "statsmodels": Site(
        "python-statsmodels-doc",
        "doc/python-statsmodels-doc/html",
        "generated/statsmodels[.]",
        "distributions duration gam genmod graphics multivariate nonparametric robust stats tools",
        "[.]",
    ),
    # Nothing has been tuned on the next five.
    "python": Site(
        "python3.11-doc",
        "doc/python3.11/html",
        "",
        "c-api distutils extending faq howto library reference tutorial using whatsnew",
        "/",
    ),
    "pandas": Site(
        "python-pandas-doc",
        "doc/python-pandas-doc/html",
        "reference/api/pandas[.]",
        "DataFrame DatetimeIndex Index MultiIndex Period PeriodIndex Series Timestamp api arrays core errors io tseries",
        "[.]",
    ),
    "sympy": Site(
        "python-sympy-doc",
        "doc/python-sympy-doc/html",
        "modules/",
        "combinatorics geometry holonomic matrices physics polys solvers tensor utilities vector",
        "/",
    ),
    "skimage": Site(
        "python-skimage-doc",
        "doc/python-skimage-doc/html",
        "auto_examples/",
        "applications color_exposure edges features_detection filters registration segmentation transform",
        "/",
    ),
    "apache": Site(
        "apache2-doc",
        "doc/apache2-doc/manual/en",
        "",
        "developer howto misc mod platform programs rewrite ssl vhosts",
        "/",
    ),
    "rust": Site("rust-doc", "doc/rust-doc/html", "", "alloc book core nomicon reference std unstable-book", "/"),
    "django": Site("python-django-doc", "doc/python-django-doc/html", "", "_modules howto ref releases topics", "/"),
}


def fetch(name: str, folder: Path, *, whole: bool = False) -> None:
    site = SITES[name]
    section = re.compile(f"{site.before}({'|'.join(map(re.escape, site.sections.split()))}){site.after}")
    root = f"./usr/share/{site.root}/"
    labels = {}
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "-qq", "download", site.package], cwd=scratch, check=True)
        unpack = ["dpkg-deb", "--fsys-tarfile", *Path(scratch).glob("*.deb")]
        with (
            subprocess.Popen(unpack, stdout=subprocess.PIPE) as tar,
            tarfile.open(fileobj=tar.stdout, mode="r|") as files,
        ):
            for file in files:
                if not (file.isfile() and file.name.startswith(root) and file.name.endswith(".html")):
                    continue
                path = file.name.removeprefix(root)
                if found := (TOP_FOLDER if whole else section).match(path):
                    labels[f"https://{folder.name}.example/{path}"] = found[1]
                    (folder / "site" / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / "site" / path).write_bytes(files.extractfile(file).read())
    with (folder / "labels.csv").open("w", newline="") as table:
        csv.writer(table).writerows([("url", "label"), *sorted(labels.items())])
    print(f"{name}: {len(labels)} labelled pages")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", help=f"by default all of: {', '.join(SITES)}")
    parser.add_argument(
        "--whole", action="store_true", help="every page, labelled by its top folder, in DATA/NAME-whole"
    )
    arguments = parser.parse_args()
    for name in arguments.names or SITES:
        fetch(name, arguments.data / (f"{name}-whole" if arguments.whole else name), whole=arguments.whole)
