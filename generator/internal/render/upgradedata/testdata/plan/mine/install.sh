setup run --config a.yaml --config-dir=b
