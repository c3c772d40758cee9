from hypothesis import HealthCheck, settings
from support.seeds import SEED

settings.register_profile(
    "seeded",
    derandomize=not SEED,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
