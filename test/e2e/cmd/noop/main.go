// Noop is a Velero plugin whose restore action does nothing. It shows what any
// action costs, as the yardstick of the restore benchmark.
package main

import (
	"github.com/sirupsen/logrus"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/plugin/framework"
	"github.com/vmware-tanzu/velero/pkg/plugin/velero"
	riav2 "github.com/vmware-tanzu/velero/pkg/plugin/velero/restoreitemaction/v2"
)

func main() {
	framework.NewServer().
		RegisterRestoreItemActionV2("velero-skew/noop", func(logrus.FieldLogger) (any, error) { return action{}, nil }).
		Serve()
}

type action struct{}

var _ riav2.RestoreItemAction = action{}

func (action) Name() string { return "noop" }

func (action) AppliesTo() (velero.ResourceSelector, error) {
	return velero.ResourceSelector{ExcludedResources: []string{"configmaps"}}, nil
}

func (action) Execute(input *velero.RestoreItemActionExecuteInput) (*velero.RestoreItemActionExecuteOutput, error) {
	return velero.NewRestoreItemActionExecuteOutput(input.Item), nil
}

func (action) Progress(string, *velerov1.Restore) (velero.OperationProgress, error) {
	return velero.OperationProgress{Completed: true}, nil
}

func (action) Cancel(string, *velerov1.Restore) error { return nil }

func (action) AreAdditionalItemsReady([]velero.ResourceIdentifier, *velerov1.Restore) (bool, error) {
	return true, nil
}
