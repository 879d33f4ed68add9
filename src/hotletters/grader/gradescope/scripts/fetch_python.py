"""Install a Python from conda-forge: `fetch_python.py VERSION FOLDER`. `setup.sh` runs this."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve  # type: ignore[import-not-found]


async def fetch(version: str, folder: str) -> None:
    wanted = [f"python {version}.*"]
    if int(version.partition(".")[2]) >= 13:
        wanted.append("python-gil")  # the usual build, for which the grader's packages have wheels
    packages = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(packages, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
