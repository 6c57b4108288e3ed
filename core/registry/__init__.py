"""Models on disk: their parts and manifests, the registry folder, and the bundled model."""
