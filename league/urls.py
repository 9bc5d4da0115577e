from django.urls import include, path

from league.pages.status import status

urlpatterns = [
    path("", include("league.pages.urls")),
    path("status/", status, name="status"),
    path("accounts/", include("allauth.account.urls")),
    path("api/v1/", include("league.api.urls")),
]
