from django.urls import include, path

# Routes are tried in order, and the API's are the busiest.
urlpatterns = [
    path("api/v1/", include("league.api.urls")),
    path("", include("league.pages.urls")),
    path("accounts/", include("allauth.account.urls")),
]
