from django.urls import include, path

urlpatterns = [
    path("", include("league.pages.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("api/v1/", include("league.api.urls")),
]
