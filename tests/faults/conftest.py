"""One site of each size serves every test here, since starting them is the slow part."""

import pytest

from tests.support.servers import Redis
from tests.support.stage import Stage

SMALL = {"lease": 1, "series_games": 600, "early_stop": False}


@pytest.fixture(scope="package")
def laptop(tmp_path_factory):
    stage = Stage(tmp_path_factory.mktemp("laptop"), **SMALL)
    yield stage
    stage.site.stop()


@pytest.fixture(scope="package")
def server(tmp_path_factory, postgres):
    redis = Redis()
    try:
        stage = Stage(tmp_path_factory.mktemp("server"), postgres, redis, **SMALL)
        yield stage
        stage.site.stop()
    finally:
        redis.stop()


@pytest.fixture(params=["laptop", "server"])
def stage(request):
    return request.getfixturevalue(request.param)
