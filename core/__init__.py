"""The science of ANNE Lab. Nothing here prints, or imports jobs or the dashboard."""
