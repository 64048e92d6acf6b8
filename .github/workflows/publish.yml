name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml
    with:
      release-options: --strict

  github:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: {name: release}
      - name: Refuse a tag that is not the version
        run: test -f "citevet-${GITHUB_REF_NAME#v}-linux-x86_64"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes citevet-* LICENSE NOTICES.txt SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  wheels:
    needs: github
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with: {name: release}
      - run: mkdir dist && mv ./*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  extensions:
    needs: github
    runs-on: ubuntu-latest
    environment: vscode
    steps:
      - uses: actions/download-artifact@v5
        with: {name: release}
      - run: npx --yes @vscode/vsce@3.9.2 publish --packagePath ./*.vsix
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}

  page:
    needs: github
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with: {name: release}
      - uses: actions/upload-pages-artifact@v4
        with: {path: web}
      - uses: actions/deploy-pages@v4
