name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  compile:
    strategy:
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: macos-x64, runner: macos-15-intel }
          - { platform: macos-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task build
        env:
          HOOKCTL_BUILD: compile
      - name: Install it in a throwaway home, and examine it
        run: |
          test "$(dist/hookctl --version)" = "hookctl ${GITHUB_REF_NAME#v}"
          HOME=$(mktemp -d)
          dist/hookctl install
          dist/hookctl doctor
      - run: tar -czf "hookctl-${{ matrix.platform }}.tar.gz" -C dist hookctl LICENSES.txt
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: hookctl-*.tar.gz
          if-no-files-found: error

  npm:
    needs: [test, compile]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      # For the provenance.
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npx -y deno@2.9.6 task package
      - name: Publish it, if it has the tag's version
        run: |
          registry=$(npm config get registry)
          echo "${registry#https:}:_authToken=\${NPM_TOKEN}" >> ~/.npmrc
          npm publish --provenance --access public "./dist/hookctl-${GITHUB_REF_NAME#v}.tgz"
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

  publish:
    needs: [test, compile]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum hookctl-*.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes hookctl-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
