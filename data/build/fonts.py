"""Copy Libre Franklin (SIL Open Font License 1.1) from its npm package into resources/fonts/. Needs npm."""

import subprocess
import tarfile
import tempfile
from pathlib import Path

PACKAGE = "@expo-google-fonts/libre-franklin@0.4.2"
FOLDER = Path(__file__).resolve().parents[2] / "resources" / "fonts"
FACES = {"400Regular": "Regular", "400Regular_Italic": "Italic", "700Bold": "Bold", "700Bold_Italic": "BoldItalic"}
FILES = {f"package/{face}/LibreFranklin_{face}.ttf": f"LibreFranklin-{name}.ttf" for face, name in FACES.items()} | {
    "package/LICENSE_FONT": "OFL.txt"
}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", PACKAGE], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for member, name in FILES.items():
                file = archive.extractfile(member)
                assert file is not None
                (FOLDER / name).write_bytes(file.read())


if __name__ == "__main__":
    main()
