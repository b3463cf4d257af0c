# Builds dist/ and publishes it. In the repository's settings, set Pages' source to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# A deployment that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      RUSTUP_TOOLCHAIN: 1.96.0
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown

      # Burn and RustPython take most of a cold build.
      - name: Restore the last build
        uses: actions/cache@v6
        with:
          path: |
            ~/.cargo/registry
            target
          key: pages-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'Cargo.toml', '.cargo/config.toml') }}
          restore-keys: pages-${{ env.RUSTUP_TOOLCHAIN }}-

      - name: Restore the benchmark
        id: benchmark
        uses: actions/cache/restore@v6
        with:
          path: data
          key: benchmark-${{ hashFiles('cli/src/data.rs') }}

      # Without it the site still builds, and its benchmark view asks the visitor for the files.
      - name: Fetch the benchmark
        id: fetch
        if: steps.benchmark.outputs.cache-hit != 'true'
        continue-on-error: true
        run: cargo run --release --bin codegen-test -- data

      - name: Keep the benchmark
        if: steps.fetch.outcome == 'success'
        uses: actions/cache/save@v6
        with:
          path: data
          key: ${{ steps.benchmark.outputs.cache-primary-key }}

      # Builds dist/ first. The single file is offered for download beside the site.
      - name: Build the site
        run: |
          cargo xtask package showcase
          cp release/showcase.html dist/

      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
