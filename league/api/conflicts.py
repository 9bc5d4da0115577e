"""Settling a conflict between two rounds that were both played."""

from rest_framework import serializers

from league.api.sheets import ConflictSerializer


class PadConflictSerializer(ConflictSerializer):
    agreeing_deals = serializers.IntegerField(
        help_text="How many deals just before it the two phones gave alike, without seeing each other's."
    )


class KeepBothSerializer(serializers.Serializer):
    conflict = serializers.IntegerField(min_value=0, max_value=2**53)
    with_agreeing = serializers.BooleanField(
        default=False, help_text="The conflict's `agreeing_deals` were each played twice too."
    )
