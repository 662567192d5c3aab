"""Copy the fonts (all under the SIL Open Font License 1.1) from their npm packages to resources/fonts/. Needs npm."""

import subprocess
import tarfile
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "resources" / "fonts"
FACES = {"Regular": "400Regular", "Italic": "400Regular_Italic", "Bold": "700Bold", "BoldItalic": "700Bold_Italic"}
FAMILIES = {
    "LibreFranklin": ("libre-franklin@0.4.2", list(FACES)),
    "NanumGothic": ("nanum-gothic@0.4.0", ["Regular"]),
    "NotoEmoji": ("noto-emoji@0.4.7", ["Regular"]),
    "NotoSansDevanagari": ("noto-sans-devanagari@0.4.2", ["Regular"]),
    "NotoSansThai": ("noto-sans-thai@0.4.2", ["Regular"]),
}


def copy(family: str, package: str, faces: list[str]) -> None:
    files = {f"{FACES[face]}/{family}_{FACES[face]}.ttf": f"{family}-{face}.ttf" for face in faces}
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", f"@expo-google-fonts/{package}"], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for member, name in (files | {"LICENSE_FONT": f"{family}-OFL.txt"}).items():
                file = archive.extractfile(f"package/{member}")
                assert file is not None
                (FOLDER / name).write_bytes(file.read())


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for family, (package, faces) in FAMILIES.items():
        copy(family, package, faces)
