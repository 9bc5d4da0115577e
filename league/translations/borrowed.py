"""Messages of Django, allauth and Django REST framework that this site translates for itself.

Their own catalogues say "usted" and "vous", guess the reader's gender, or are hard for a child. Listing a message here
puts it in the site's catalogues, which Django reads first. Nothing imports this module. Each text must be exactly the
library's, and a test fails if an upgrade changes one.
"""

from django.utils.translation import gettext_noop, ngettext_lazy, pgettext_lazy

# allauth's forms, and Django's rules for usernames and passwords
pgettext_lazy("field label", "Login")
gettext_noop("Username")
gettext_noop("username")
gettext_noop("Username or email")
gettext_noop("Email (optional)")
gettext_noop("Forgot your password?")
gettext_noop("The username and/or password you specified are not correct.")
gettext_noop("The email address and/or password you specified are not correct.")
gettext_noop("Too many failed login attempts. Try again later.")
gettext_noop("Be patient, you are sending too many requests.")
gettext_noop("Please type your current password.")
gettext_noop("You must type the same password each time.")
gettext_noop("A user with that username already exists.")
gettext_noop("A user is already registered with this email address.")
gettext_noop("This email address is already associated with this account.")
gettext_noop(
    "Enter a valid username. This value may contain only letters, numbers, and @/./+/-/_ characters."
)
gettext_noop("Your password can’t be too similar to your other personal information.")
gettext_noop("The password is too similar to the %(verbose_name)s.")
gettext_noop("Your password can’t be a commonly used password.")
ngettext_lazy(
    "Your password must contain at least %(min_length)d character.",
    "Your password must contain at least %(min_length)d characters.",
)

# allauth's notes at the top of a page
gettext_noop("Successfully signed in as %(name)s.")
gettext_noop("You have signed out.")
gettext_noop("You have confirmed %(email)s.")
gettext_noop("You cannot remove your primary email address (%(email)s).")
gettext_noop("Your primary email address must be verified.")

# allauth's pages that this site does not replace
gettext_noop("Are you sure you want to sign out?")
gettext_noop("You are already logged in as %(user_display)s.")
gettext_noop("Password Reset")
gettext_noop(
    "We have sent you an email. If you have not received it please check your spam folder. Otherwise contact "
    "us if you do not receive it in a few minutes."
)
gettext_noop("Your password is now changed.")
gettext_noop("Please reauthenticate to safeguard your account.")
gettext_noop("Enter your password:")
gettext_noop(
    'Please confirm that <a href="mailto:%(email)s">%(email)s</a> is an email address for user '
    "%(user_display)s."
)
gettext_noop(
    'This email confirmation link expired or is invalid. Please <a href="%(email_url)s">issue a new email '
    "confirmation request</a>."
)

# allauth's emails
gettext_noop("Please Confirm Your Email Address")
gettext_noop(
    "You're receiving this email because user %(user_display)s has given your email address to register an "
    "account on %(site_domain)s."
)
gettext_noop("To confirm this is correct, go to %(activate_url)s")
gettext_noop("Password Reset Email")
gettext_noop(
    "You're receiving this email because you or someone else has requested a password reset for your user "
    "account.\n"
    "It can be safely ignored if you did not request a password reset. Click the link below to reset your "
    "password."
)
gettext_noop("In case you forgot, your username is %(username)s.")

# Django's forms
gettext_noop("This field is required.")
gettext_noop("Enter a whole number.")
gettext_noop("Enter a number.")
gettext_noop("Enter a valid date.")
gettext_noop("Enter a valid time.")
gettext_noop("Enter a valid date/time.")
gettext_noop("Enter a valid email address.")
gettext_noop("Enter a valid URL.")
gettext_noop("Enter a valid value.")
gettext_noop("The submitted file is empty.")
gettext_noop("Select a valid choice. %(value)s is not one of the available choices.")
gettext_noop("Select a valid choice. That choice is not one of the available choices.")
gettext_noop("Ensure this value is less than or equal to %(limit_value)s.")
gettext_noop("Ensure this value is greater than or equal to %(limit_value)s.")
ngettext_lazy(
    "Ensure this value has at least %(limit_value)d character (it has %(show_value)d).",
    "Ensure this value has at least %(limit_value)d characters (it has %(show_value)d).",
)
ngettext_lazy(
    "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
    "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
)
ngettext_lazy(
    "Ensure that there are no more than %(max)s digit in total.",
    "Ensure that there are no more than %(max)s digits in total.",
)
ngettext_lazy(
    "Ensure that there are no more than %(max)s decimal place.",
    "Ensure that there are no more than %(max)s decimal places.",
)
ngettext_lazy(
    "Ensure that there are no more than %(max)s digit before the decimal point.",
    "Ensure that there are no more than %(max)s digits before the decimal point.",
)

# Django REST framework's refusals, which the score pad and the play page can show
gettext_noop("Authentication credentials were not provided.")
gettext_noop("You do not have permission to perform this action.")
gettext_noop("Not found.")
gettext_noop("A valid integer is required.")
gettext_noop("Ensure this value is less than or equal to {max_value}.")
gettext_noop("Ensure this value is greater than or equal to {min_value}.")
gettext_noop("Ensure this field has no more than {max_length} characters.")
gettext_noop("Ensure this field has at least {min_length} elements.")
gettext_noop("Ensure this field has no more than {max_length} elements.")
